#include "protocols/x509/alt_names.h"

#include <algorithm>

#include "encoding/error.h"
#include "encoding/names.h"
#include "encoding/printable.h"
#include "protocols/x509/ascii.h"

namespace pqcpp::x509 {
namespace {

constexpr der::Tag kEmail{0x81};
constexpr der::Tag kDnsName{0x82};
constexpr der::Tag kUri{0x86};
constexpr der::Tag kIpAddress{0x87};

// inet_pton() would make every program on Windows link its socket library.

std::optional<Blob> ipv4Of(std::string_view text) {
  Blob address;
  for (const std::string_view part : split(text, '.')) {
    const auto number = numberIn<std::uint8_t>(part);
    if (!number || (part.size() > 1 && part[0] == '0')) return std::nullopt;  // Some read octal.
    address.push_back(number.value_or(0));
  }
  return address.size() == 4 ? std::optional(address) : std::nullopt;
}

/// Groups with colons between them.
std::optional<Blob> groupsOf(std::string_view text, bool mayEndInIpv4) {
  Blob bytes;
  if (text.empty()) return bytes;
  const std::vector<std::string_view> groups = split(text, ':');
  for (const std::string_view& group : groups) {
    if (const auto number = numberIn<std::uint16_t>(group, 16); number && group.size() <= 4) {
      bytes.push_back(static_cast<std::uint8_t>(*number >> 8));
      bytes.push_back(static_cast<std::uint8_t>(*number));
      continue;
    }
    const auto last = ipv4Of(group);
    if (!last || !mayEndInIpv4 || &group != &groups.back()) return std::nullopt;
    extend(bytes, last.value_or(Blob()));
  }
  return bytes;
}

/// RFC 4291, section 2.2.
std::optional<Blob> addressOf(std::string_view text) {
  if (text.find(':') == std::string_view::npos) return ipv4Of(text);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const std::size_t gap = text.find("::");
  const bool hasGap = gap != std::string_view::npos;
  auto head = groupsOf(text.substr(0, gap), !hasGap);
  const auto tail = groupsOf(hasGap ? text.substr(gap + 2) : "", true);
  const std::size_t given = head && tail ? head->size() + tail->size() : 17;
  if (hasGap ? given > 14 : given != 16) return std::nullopt;
  head.value().resize(16 - tail.value().size());
  extend(*head, *tail);
  return head;
}

std::string showAddress(Bytes address) {
  std::string text;
  if (address.size() == 4) {
    for (const std::uint8_t part : address) text += '.' + std::to_string(part);
  } else {
    while (!address.empty()) text += ':' + hexOf(take(address, 2));
  }
  return text.substr(1);
}

bool isDnsLabel(std::string_view label) {
  const auto isAllowed = [](char c) { return isLetter(c) || isDigit(c) || c == '-' || c == '_'; };
  return !label.empty() && label.size() <= 63 && std::ranges::all_of(label, isAllowed);
}

/// A last label of digits alone is a mistyped address.
bool isDnsName(std::string_view name) {
  const std::vector<std::string_view> labels = split(name, '.');
  return name.size() <= 253 && std::ranges::all_of(labels, isDnsLabel) &&
         !std::ranges::all_of(labels.back(), isDigit);
}

/// What follows "*.", if that has two labels or more. Otherwise the whole name.
std::string_view withoutWildcard(std::string_view name) {
  return name.substr(name.starts_with("*.") && name.find('.', 2) != name.npos ? 2 : 0);
}

std::string_view withoutRoot(std::string_view name) {
  return name.substr(0, name.size() - (name.ends_with('.') ? 1 : 0));
}

}  // namespace

std::vector<der::Element> readAltNames(Bytes value) {
  std::vector<der::Element> names;
  der::Reader list = der::openSequence(value, "the alternative names");
  do {
    if (names.size() == PKIX::MAX_ALT_NAMES)
      encoding::fail("it is over the limit of 4096 alternative names");
    const der::Element& name = names.emplace_back(list.readAny("an alternative name"));
    if (name.tag == kIpAddress && name.contents.size() != 4 && name.contents.size() != 16)
      encoding::fail("an IP address has neither 4 nor 16 bytes");
  } while (!list.atEnd());
  return names;
}

std::string showAltName(const der::Element& name) {
  if (name.tag == kIpAddress) return "IP:" + showAddress(name.contents);
  const std::string text = encoding::printable(asText(name.contents));
  if (name.tag == kDnsName) return "DNS:" + text;
  if (name.tag == kEmail) return "email:" + text;
  return name.tag == kUri ? "URI:" + text : "other:" + hexOf(name.encoding);
}

std::vector<std::string> showAltNames(const std::vector<der::Element>& names) {
  std::vector<std::string> shown(names.size());
  std::ranges::transform(names, shown.begin(), showAltName);
  return shown;
}

Blob encodeAltName(std::string_view typed) {
  const auto refuse = [&](const char* problem) {
    throw CryptoPP::InvalidArgument("the alternative name " + quoted(typed) + ' ' + problem);
  };
  const std::size_t colon = std::min(typed.find(':'), typed.size());
  const std::string kind = lowerCase(trimmed(typed.substr(0, colon)));
  const std::string_view value = trimmed(typed.substr(std::min(colon + 1, typed.size())));
  if (kind != "uri" && value.find(',') != std::string_view::npos)
    refuse("is a list; give each name on its own");
  if (!std::ranges::all_of(value, isVisible))
    refuse("must be ASCII without spaces; write an international domain in its xn-- form");
  if (kind == "dns") {
    if (!isDnsName(withoutWildcard(withoutRoot(value)))) refuse("is not a DNS name");
    return encode(kDnsName, {asBytes(withoutRoot(value))});
  }
  if (kind == "ip") {
    const auto address = addressOf(value);
    if (!address) refuse("is not an IPv4 or IPv6 address");
    return encode(kIpAddress, {address.value_or(Blob())});
  }
  if (kind == "email") {
    const std::size_t at = value.find('@');
    if (at == 0 || at == std::string_view::npos || !isDnsName(value.substr(at + 1)))
      refuse("is not an address such as name@example.com");
    return encode(kEmail, {asBytes(value)});
  }
  if (kind != "uri") refuse("must begin with DNS:, IP:, email: or URI:");
  const std::size_t scheme = value.find(':');
  if (scheme == 0 || scheme == std::string_view::npos) refuse("has no scheme, such as https:");
  return encode(kUri, {asBytes(value)});
}

Blob encodeHost(std::string_view typed) {
  if (const auto address = addressOf(trimmed(typed))) return encode(kIpAddress, {*address});
  const std::string_view name = withoutRoot(trimmed(typed));
  if (!isDnsName(name)) {
    throw CryptoPP::InvalidArgument("the host " + quoted(typed) +
                                    " is neither a DNS name in ASCII nor an IP address");
  }
  return encode(kDnsName, {asBytes(name)});
}

bool namesHost(const der::Element& name, const der::Element& host) {
  if (name.tag != host.tag) return false;
  if (host.tag == kIpAddress) return same(name.contents, host.contents);
  const std::string pattern = lowerCase(asText(name.contents));
  const std::string wanted = lowerCase(asText(host.contents));
  const std::string_view parent = withoutWildcard(pattern);  // A wildcard is one whole label.
  return parent == (parent == pattern ? wanted : wanted.substr(wanted.find('.') + 1));
}

}  // namespace pqcpp::x509
