#include "kat/records.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

#include "encoding/text.h"

namespace pqcpp::kat {
namespace {

constexpr std::string_view kHexDigits = "0123456789ABCDEF";
constexpr int kEndOfFile = std::char_traits<char>::eof();
constexpr std::size_t kLongestLine = std::size_t{16} << 20;
constexpr std::array<std::string_view, 4> kNumbers{"count", "mlen", "smlen", "siglen"};
constexpr std::array<std::string_view, 8> kByteStrings{"seed", "msg", "pk", "sk",
                                                       "ct",   "ss",  "sm", "sig"};

[[noreturn]] void fail(std::size_t line, const std::string& problem) {
  throw FormatError("line " + std::to_string(line) + ": " + problem);
}

std::string trimmed(std::string_view text, int (*changeCase)(int)) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  std::string result(text.substr(0, text.find_last_not_of(" \t") + 1));
  for (char& c : result) c = static_cast<char>(changeCase(static_cast<unsigned char>(c)));
  return result;
}

void checkValue(const Field& field) {
  const bool isNumber = std::ranges::count(kNumbers, field.name) != 0;
  if (!isNumber && std::ranges::count(kByteStrings, field.name) == 0) {
    fail(field.line, "this is not a field of NIST's KEM or signature files");
  }
  if (field.value.find_first_not_of(kHexDigits.substr(0, isNumber ? 10 : 16)) !=
      std::string::npos) {
    fail(field.line, field.name + (isNumber ? " is not a decimal number" : " is not hexadecimal"));
  }
  if (!isNumber && field.value.size() % 2 != 0) {
    fail(field.line, field.name + " has an odd number of digits; is the file cut short?");
  }
}

}  // namespace

void Record::addNumber(std::string name, std::size_t number) {
  fields.push_back({std::move(name), std::to_string(number)});
}

void Record::addBytes(std::string name, const std::vector<std::uint8_t>& bytes) {
  std::string hex = bytes.empty() ? "00" : "";
  for (const std::uint8_t byte : bytes) hex.append({kHexDigits[byte / 16], kHexDigits[byte % 16]});
  fields.push_back({std::move(name), std::move(hex)});
}

const Field* Record::find(std::string_view name) const {
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

const Field& Record::require(std::string_view name) const {
  const Field* field = find(name);
  if (field != nullptr && !field->value.empty()) return *field;
  fail(field != nullptr ? field->line : fields.back().line,
       label() + " has no " + std::string(name) + (endsFile ? "; is the file cut short?" : ""));
}

std::size_t Record::number(std::string_view name) const {
  const Field& field = require(name);
  std::size_t value = 0;
  const char* const digits = field.value.data();
  if (std::from_chars(digits, digits + field.value.size(), value).ec != std::errc{})
    fail(field.line, field.name + " is too large");
  return value;
}

std::vector<std::uint8_t> Record::bytes(std::string_view name, std::size_t length) const {
  const Field& field = require(name);
  if (length == 0 && field.value == "00") return {};
  if (field.value.size() / 2 != length) {
    fail(field.line, field.name + " must be " + std::to_string(length) + " bytes long, but is " +
                         std::to_string(field.value.size() / 2));
  }
  std::vector<std::uint8_t> result(length);
  for (std::size_t i = 0; i < length; ++i)
    std::from_chars(&field.value[2 * i], &field.value[2 * i] + 2, result[i], 16);
  return result;
}

std::string Record::label() const { return "record " + fields.front().value; }

std::string Record::text() const {
  std::string lines;
  for (const Field& field : fields)
    lines.append(field.name).append(" = ").append(field.value).push_back('\n');
  return lines;
}

/// A line ends with LF, CR or both.
class RecordReader::Lines {
 public:
  explicit Lines(std::streambuf* input) : input_(input) {}

  bool next(std::string& line);
  [[nodiscard]] std::size_t number() const { return number_; }

 private:
  int nextCharacter();

  std::streambuf* input_;
  std::string text_;
  std::size_t position_ = 0;
  encoding::TextReader reader_{[this](std::string_view part) { text_.append(part); }};
  bool hasEnded_ = false;
  bool endsInsideCharacter_ = false;
  bool afterCarriageReturn_ = false;
  std::size_t number_ = 0;
};

int RecordReader::Lines::nextCharacter() {
  while (position_ == text_.size()) {
    if (endsInsideCharacter_) {
      fail(number_, "the file is cut short inside a UTF-" +
                        std::to_string(8 * reader_.form().unitBytes) + " character");
    }
    if (hasEnded_) return kEndOfFile;
    text_.clear();
    position_ = 0;
    std::array<char, 4096> piece;
    const auto size = static_cast<std::size_t>(input_->sgetn(piece.data(), std::ssize(piece)));
    reader_.put({reinterpret_cast<const std::uint8_t*>(piece.data()), size});
    hasEnded_ = size < piece.size();
    endsInsideCharacter_ = hasEnded_ && !reader_.finish();
  }
  return static_cast<unsigned char>(text_[position_++]);
}

bool RecordReader::Lines::next(std::string& line) {
  line.clear();
  ++number_;
  int c = nextCharacter();
  if (afterCarriageReturn_ && c == '\n') c = nextCharacter();
  for (; c != kEndOfFile && c != '\n' && c != '\r'; c = nextCharacter()) {
    if (c == 0)
      fail(number_, "this is binary data, not text; if the file is compressed, unpack it first");
    if (line.size() == kLongestLine) fail(number_, "the line is over the limit of 16 MiB");
    line.push_back(static_cast<char>(c));
  }
  afterCarriageReturn_ = c == '\r';
  return c != kEndOfFile || !line.empty();
}

RecordReader::RecordReader(std::istream& input) : lines_(std::make_unique<Lines>(input.rdbuf())) {}
RecordReader::~RecordReader() = default;

std::optional<Field> RecordReader::nextField() {
  for (std::string line; lines_->next(line);) {
    const std::string_view content =
        encoding::withoutMark(std::string_view(line).substr(0, line.find('#')));
    if (content.find_first_not_of(" \t") == std::string_view::npos) continue;
    const std::size_t equals = content.find('=');
    if (equals == std::string_view::npos)
      fail(lines_->number(),
           "expected \"name = value\"; is the file cut short, or not a KAT file?");
    Field field{trimmed(content.substr(0, equals), ::tolower),
                trimmed(content.substr(equals + 1), ::toupper), lines_->number()};
    checkValue(field);
    return field;
  }
  return std::nullopt;
}

std::optional<Record> RecordReader::next() {
  if (!lastCount_) {
    lookahead_ = nextField();
    if (!lookahead_) throw FormatError("the file has no records");
    if (lookahead_->name != "count") fail(lookahead_->line, "a record must begin with count");
  }
  if (!lookahead_) return std::nullopt;

  Record record;
  do {
    if (record.find(lookahead_->name) != nullptr)
      fail(lookahead_->line, record.label() + " has " + lookahead_->name + " twice");
    record.fields.push_back(*std::move(lookahead_));
    lookahead_ = nextField();
  } while (lookahead_ && lookahead_->name != "count");
  record.endsFile = !lookahead_;

  const std::size_t count = record.number("count");
  if (lastCount_ && count != *lastCount_ + 1) {
    fail(record.fields.front().line,
         "expected record " + std::to_string(*lastCount_ + 1) + ", but found " + record.label());
  }
  lastCount_ = count;
  return record;
}

}  // namespace pqcpp::kat
