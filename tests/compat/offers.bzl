"""A check, made while Bazel analyses, that a label gives its users a header."""

# buildifier: disable=native-cc-info
def _offers(ctx):
    for target, header in ctx.attr.headers.items():
        files = target[CcInfo].compilation_context.headers.to_list()
        for path in header.split(" "):
            if not [file for file in files if file.path.endswith("/hlo/" + path)]:
                fail("{} does not offer hlo/{}".format(target.label, path))

# buildifier: disable=native-cc-info
offers = rule(
    implementation = _offers,
    attrs = {"headers": attr.label_keyed_string_dict(providers = [CcInfo])},
)
