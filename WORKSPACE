workspace(name = "hlotext")

load("//bazel:deps.bzl", "hlotext_deps")
load("//bazel:nanobind.bzl", "nanobind_repository")
load("//bazel:offline.bzl", "offline_stand_ins")

hlotext_deps()

offline_stand_ins()

nanobind_repository(name = "nanobind")
