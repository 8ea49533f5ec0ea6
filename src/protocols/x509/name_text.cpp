// A distinguished name as people type it (RFC 4514, section 3), with spaces and quotes.
#include <algorithm>

#include "encoding/error.h"
#include "encoding/names.h"
#include "encoding/printable.h"
#include "protocols/x509/ascii.h"
#include "protocols/x509/name.h"

namespace pqcpp::x509 {
namespace {

using encoding::fail;

class TypedName {
 public:
  explicit TypedName(std::string_view text)
      : rest_(text.substr(0, text.find_last_not_of("\r\n") + 1)) {
    if (skip('/')) separator_ = '/';
  }

  Blob encoded() {
    std::vector<Blob> parts;
    do {
      std::vector<Blob> attributes;
      do {
        attributes.push_back(attribute());
      } while (skip('+'));
      parts.push_back(encodeList(der::kSet, attributes));
    } while (skip(separator_) && !trimmed(rest_).empty());
    if (!trimmed(rest_).empty()) fail("there is more after a closing quote");
    if (separator_ == ',') std::ranges::reverse(parts);
    return encodeList(der::kSequence, parts);
  }

 private:
  bool skip(char wanted) {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(' ')));
    const bool isNext = rest_.starts_with(wanted);
    rest_.remove_prefix(isNext ? 1 : 0);
    return isNext;
  }

  /// Takes what stands before the next separator or '+', or before `also`.
  std::string_view takeUntil(char also) {
    const std::string_view part =
        rest_.substr(0, rest_.find_first_of(std::string{separator_, '+', also}));
    rest_.remove_prefix(part.size());
    return trimmed(part);
  }

  Blob attribute() {
    const std::string_view name = takeUntil('=');
    if (!skip('=')) {
      fail(std::string("expected TYPE=VALUE, as in CN=Example, but found ") + quoted(name) +
           "; within a value, write \\" + separator_ + " and \\+");
    }
    const auto dotted = dottedOid(name);
    const Blob wanted = dotted ? contentsOf(*dotted) : Blob();
    const auto* const known = std::ranges::find_if(kAttributeTypes, [&](const AttributeType& type) {
      return type.oid.is(wanted) || lowerCase(type.name) == lowerCase(name);
    });
    const bool isKnown = known != kAttributeTypes.end();
    if (!isKnown && !dotted) failForType(name);
    const AttributeType type = isKnown ? *known : AttributeType{name, kAttributeArc};
    const Blob oid = encode(der::kObjectIdentifier, {isKnown ? known->oid.contents() : wanted});
    return encode(der::kSequence, {oid, skip('#') ? elementInHex() : stringOf(type, value())});
  }

  static void failForType(std::string_view name) {
    std::vector<std::string> names;
    for (const AttributeType& type : kAttributeTypes) names.emplace_back(type.name);
    fail("there is no attribute " + quoted(name) + "; use a dotted OID or one of " + join(names));
  }

  Blob elementInHex() {
    Blob element;
    for (std::string_view hex = takeUntil('+'); !hex.empty(); hex.remove_prefix(2)) {
      if (!byteAt(hex))
        fail("after # comes DER in hexadecimal; to begin a value with it, write \\#");
      element.push_back(byteAt(hex).value());
    }
    return element;
  }

  static std::optional<std::uint8_t> byteAt(std::string_view hex) {
    return hex.size() < 2 ? std::nullopt : numberIn<std::uint8_t>(hex.substr(0, 2), 16);
  }

  std::string value() {
    const bool isQuoted = skip('"');
    const std::string ends = isQuoted ? "\"" : std::string{separator_, '+'};
    std::string text;
    std::size_t significant = 0;  // Without the spaces at its end.
    while (!rest_.empty() && ends.find(rest_[0]) == std::string::npos) {
      const bool isPadding = rest_[0] == ' ' && !isQuoted;
      text += character();
      if (!isPadding) significant = text.size();
    }
    if (isQuoted && !skip('"')) fail("a quote is not closed");
    return text.substr(0, significant);
  }

  char character() {
    const char first = rest_[0];
    rest_.remove_prefix(1);
    if (first != '\\') return first;
    const auto byte = byteAt(rest_);
    if (!byte && rest_.find_first_of(" \"#+,/;<=>\\") != 0)
      fail("a backslash must stand before a special character or two hexadecimal digits");
    const char meant = byte ? static_cast<char>(*byte) : rest_.at(0);
    rest_.remove_prefix(byte ? 2 : 1);
    return meant;
  }

  static Blob stringOf(const AttributeType& type, std::string_view text) {
    const std::string subject = "the value of " + std::string(type.name);
    std::size_t characters = 0;
    for (std::string_view left = text; !left.empty(); ++characters) {
      const std::size_t length = encoding::printableLength(left);
      if (length == 0) fail(subject + " has a control character, or is not UTF-8");
      if (!mayHold(type.tag, left[0])) fail(subject + " has a character that its type cannot hold");
      left.remove_prefix(std::max<std::size_t>(length, 1));
    }
    if (characters == 0) fail(subject + " is empty");
    if (type.name == "C" && characters != 2) fail(subject + " must be two letters, such as DE");
    if (characters > type.maxCharacters)
      fail(subject + " is over the limit of " + std::to_string(type.maxCharacters) + " characters");
    return encode(type.tag, {asBytes(text)});
  }

  /// X.680, section 41.4.
  static bool mayHold(der::Tag tag, char c) {
    if (tag == der::kIa5String) return isVisible(c);
    return tag == der::kUtf8String || isLetter(c) || isDigit(c) ||
           std::string_view(" '()+,-./:=?").find(c) != std::string_view::npos;
  }

  std::string_view rest_;
  char separator_ = ',';
};

}  // namespace

std::optional<CryptoPP::OID> dottedOid(std::string_view text) {
  CryptoPP::OID oid;
  for (const std::string_view arc : split(text, '.')) {
    const auto number = numberIn(arc);
    if (!number) return std::nullopt;
    oid += *number;
  }
  return oid;
}

}  // namespace pqcpp::x509

namespace CryptoPP::PQC::PKIX {

Name Name::FromString(std::string_view text) {
  try {
    const auto encoding = pqcpp::x509::TypedName(text).encoded();
    pqcpp::der::Reader reader(encoding);
    return pqcpp::x509::readName(reader, "a name");
  } catch (const pqcpp::encoding::Error& error) {
    throw InvalidArgument("cannot read the name " + pqcpp::quoted(text) + ": " + error.what());
  }
}

}  // namespace CryptoPP::PQC::PKIX
