# usage: awk -v out=page_template.cc -f embed.awk page/index.html
# Writes C++ that holds the page, with its style sheet and its scripts in place of their links.
# It knows ES modules only as they are written here: `import {...} from "./x.js"` at the top, and
# `export` before a function, class or const. Each module keeps a scope of its own.

function emit(text) { print text > out }

# Returns the next line of a file in the page's folder in `line`.
function read(name,    status) {
  status = (getline line < (folder name))
  if (status < 0) {
    print "embed.awk: cannot read " folder name | "cat >&2"
    exit 1
  }
  return status
}

function quoted_name(text) {
  match(text, /[a-z_]+\.(js|css)"/)
  return substr(text, RSTART, RLENGTH - 1)
}

# Emits a module, once, after those that it imports.
function emit_module(name,    body, exported, words) {
  if (seen[name]++) return
  while (read(name)) {
    if (line ~ /^import /) {
      while (line !~ /;$/ && read(name)) {}
      emit_module(quoted_name(line))
      continue
    }
    if (sub(/^export /, "", line)) {
      split(line, words, /[ (]/)
      exported = exported words[words[1] == "async" ? 3 : 2] ", "
    }
    body = body line "\n"
  }
  emit("const { " exported "} = (() => {\n" body "return { " exported "};\n})();")
}

FNR == 1 {
  folder = FILENAME
  sub(/[^\/]*$/, "", folder)
  emit("#include \"hlo/export/viewer/internal/page_template.h\"")
  printf "constexpr char kPage[] = R\"hlotext(" > out
}

/<link rel="stylesheet"/ {
  emit("<style>")
  while (read(quoted_name($0))) emit(line)
  emit("</style>")
  next
}

/<script type="module"/ {
  emit("<script type=\"module\">")
  emit_module(quoted_name($0))
  emit("</script>")
  next
}

{ emit($0) }

END {
  emit(")hlotext\";")
  emit("std::string_view hlo::internal::PageTemplate() { return {kPage, sizeof kPage - 1}; }")
}
