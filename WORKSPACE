workspace(name = "hlotext")

load("//bazel:deps.bzl", "hlotext_deps")
load("//bazel:offline.bzl", "offline_stand_ins")

hlotext_deps()

offline_stand_ins()
