#include "hlo/lexer/lexer.h"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "hlo/base/internal/block.h"
#include "hlo/base/source.h"
#include "hlo/lexer/block_scanner.h"
#include "re2/re2.h"

namespace hlo::internal {
namespace {

using Tokens = std::vector<std::pair<TokenKind, std::string>>;

Tokens Lex(std::string_view text, bool skips_unicode_spaces = true) {
  const Source source = *Source::FromText(text);
  Tokens tokens;
  for (Lexer lexer(source.text(), 0, skips_unicode_spaces); !lexer.AtEnd();) {
    const Token token = lexer.Next();
    tokens.emplace_back(token.kind, token.text);
  }
  return tokens;
}

// The token grammar. The first rule that matches wins, and kEnd is for trivia.
constexpr std::pair<TokenKind, const char*> kGrammar[] = {
    {TokenKind::kEnd, R"([ \t\r\n]+|//[^\r\n]*|/\*(?s:.*?)\*/)"},
    {TokenKind::kFloat, R"((?:-?\d+\.\d*|-\.\d+)(?:[eE][+-]?\d+)?)"},
    {TokenKind::kFloat, R"(-?\d+[eE][+-]?\d+)"},
    {TokenKind::kInteger, R"(-?\d+)"},
    {TokenKind::kWord, R"([A-Za-z_][\w.\-]*)"},
    {TokenKind::kName, R"(%[A-Za-z_][\w.\-]*)"},
    {TokenKind::kString, R"re((?s)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')re"},
    {TokenKind::kUnclosedString, R"((?s)["'].*)"},
    {TokenKind::kUnclosedComment, R"((?s)/\*.*)"},
    {TokenKind::kPunctuation, R"(\.\.\.|->|<=|[=,:()\[\]{}*#+~?\-])"},
    {TokenKind::kStray, R"((?s).)"},
};

Tokens LexByGrammar(const std::string& text) {
  static const auto* const rules = [] {
    auto* compiled = new std::deque<RE2>;
    for (const auto& [kind, pattern] : kGrammar) {
      compiled->emplace_back(std::string("(") + pattern + ")");
    }
    return compiled;
  }();
  Tokens tokens;
  for (re2::StringPiece rest = text; !rest.empty();) {
    std::string token;
    size_t rule = 0;
    while (!RE2::Consume(&rest, (*rules)[rule], &token)) ++rule;
    const TokenKind kind = kGrammar[rule].first;
    if (kind != TokenKind::kEnd) tokens.emplace_back(kind, token);
  }
  return tokens;
}

std::string RandomText(std::mt19937& random, std::string_view alphabet) {
  std::string text(random() % 80, ' ');
  for (char& c : text) c = alphabet[random() % alphabet.size()];
  return text;
}

TEST(LexerTest, AgreesWithTheGrammar) {
  std::mt19937 random(1);
  for (const std::string_view alphabet :
       {"ab_E.-e019 %", "12.e-+ ", "/*\n\r a", "\"'\\a ",
        "=,:()[]{}*#+~?-<>.@$", "aZ09_.-%\"'\\/* \n\t=<>{@"}) {
    for (int i = 0; i < 300; ++i) {
      const std::string text = RandomText(random, alphabet);
      ASSERT_EQ(Lex(text), LexByGrammar(text)) << text;
    }
  }
}

TEST(LexerTest, TakesUnicodeSpacesOnlyWhenAsked) {
  const Tokens words = {{TokenKind::kWord, "a"}, {TokenKind::kWord, "b"}};
  EXPECT_EQ(Lex("\ufeffa\u00a0b"), words);
  EXPECT_EQ(Lex("a\u00a0b", false)[1],
            (std::pair<TokenKind, std::string>(TokenKind::kStray, "\u00a0")));
}

TEST(LexerTest, AZeroByteIsNotTheEnd) {
  EXPECT_EQ(Lex(std::string_view("a\0b", 3)).size(), 3U);
}

TEST(LexerTest, ReadsKeysAndPatterns) {
  const Source source = *Source::FromText("dim_labels=b0?f_0io->b0f, x =1");
  Lexer lexer(source.text());
  lexer.ConsumeKey(lexer.PeekKey());
  EXPECT_EQ(lexer.PeekPattern(), "b0?f_0io->b0f");
  lexer.Consume(lexer.PeekPattern());
  EXPECT_TRUE(lexer.TryConsume(','));
  EXPECT_EQ(lexer.PeekKey(), "");
}

TEST(BlockScannerTest, PortableBitsAgreeWithTheProcessors) {
  for (uint32_t bits = 0; bits < 1 << kBlockSize; ++bits) {
    BlockTest test = {};
    for (size_t i = 0; i < kBlockSize; ++i) test[i] = (bits >> i & 1) ? -1 : 0;
    ASSERT_EQ(PortableBits(test), bits);
    ASSERT_EQ(Bits(test), bits);
    ASSERT_EQ(Bits(test, ~test), bits | ~bits << kBlockSize);
  }
}

TEST(BlockScannerTest, ClassifiesEveryByteAtEveryPlace) {
  for (int byte = 0; byte < 256; ++byte) {
    const auto c = static_cast<char>(byte);
    const bool is_name = IsWordStart(c) || IsDigit(c) || c == '.' || c == '-';
    const bool is_plain =
        c >= ' ' && c <= '~' && c != '"' && c != '\'' && c != '\\';
    for (const size_t place : {0, 15, 16, 31, 32, 40}) {
      const Source source = *Source::FromText(std::string(place, 'a') + c);
      const char* text = source.text().data();
      EXPECT_EQ(SkipNameCharacters(text), text + place + is_name) << byte;
      EXPECT_EQ(SkipPlainCharacters(text), text + place + is_plain) << byte;
    }
  }
}

// The size of the bracketed text, a byte at a time, or 0 if it is not closed.
size_t SizeOfBrackets(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') in_string = !in_string;
    if (in_string && text[i] == '\\') ++i;
    if (in_string) continue;
    if (text[i] == '{') ++depth;
    if (text[i] == '}' && --depth == 0) return i + 1;
  }
  return 0;
}

TEST(BlockScannerTest, SkipsBracketsAsAPlainLoopDoes) {
  std::mt19937 random(2);
  for (int i = 0; i < 5000; ++i) {
    const Source source =
        *Source::FromText("{" + RandomText(random, "{}\"\\aaaaaaaaaa"));
    const std::string_view text = source.text();
    const char* end = SkipBrackets(text.data(), '}', text.data() + text.size());
    ASSERT_EQ(end == nullptr ? 0 : static_cast<size_t>(end - text.data()),
              SizeOfBrackets(text))
        << text;
  }
}

}  // namespace
}  // namespace hlo::internal
