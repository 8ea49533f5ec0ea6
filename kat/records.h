// NIST's request (.req) and response (.rsp) files: records of "name = value" lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace pqcpp::kat {

/// A file that cannot be read as records, as opposed to one whose answers differ.
class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Field {
  std::string name;
  std::string value;  ///< Decimal for count and the lengths; otherwise upper-case hexadecimal.
  std::size_t line = 0;
};

struct Record {
  std::vector<Field> fields;  ///< The first is "count".
  bool endsFile = false;

  void addNumber(std::string name, std::size_t number);
  void addBytes(std::string name, const std::vector<std::uint8_t>& bytes);

  [[nodiscard]] const Field* find(std::string_view name) const;

  /// These throw FormatError if the field is missing or empty, or has another length.
  [[nodiscard]] const Field& require(std::string_view name) const;
  [[nodiscard]] std::size_t number(std::string_view name) const;
  [[nodiscard]] std::vector<std::uint8_t> bytes(std::string_view name, std::size_t length) const;

  /// "record 7".
  [[nodiscard]] std::string label() const;

  /// Its lines as NIST writes them, each ended by a line feed.
  [[nodiscard]] std::string text() const;
};

/// Reads one record at a time. The form of text, line ends, the case of names and digits, spacing
/// and # comments make no difference.
class RecordReader {
 public:
  explicit RecordReader(std::istream& input);
  RecordReader(const RecordReader&) = delete;
  RecordReader& operator=(const RecordReader&) = delete;
  ~RecordReader();

  /// Empty after the last record. Throws FormatError for a bad line, a gap in the counts, or a
  /// file with no records at all.
  std::optional<Record> next();

 private:
  class Lines;

  std::optional<Field> nextField();

  std::unique_ptr<Lines> lines_;
  std::optional<Field> lookahead_;
  std::optional<std::size_t> lastCount_;
};

}  // namespace pqcpp::kat
