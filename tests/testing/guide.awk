# Turns the C++ blocks of a Markdown file into one GoogleTest test.
/^```/ {
  in_code = $0 == "```cpp"
  if (in_code) body = body "#line " (FNR + 1) " \"" FILENAME "\"\n"
  next
}
in_code && /^#include/ { print; $0 = "" }
in_code { body = body $0 "\n" }
END { printf "TEST(Guide, Runs) {\n%s}\n", body }
