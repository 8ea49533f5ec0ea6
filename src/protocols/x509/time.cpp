// Times in certificates (RFC 5280, section 4.1.2.5), and as people write them (RFC 3339).
#include <algorithm>
#include <chrono>

#include "encoding/error.h"
#include "encoding/names.h"
#include "protocols/x509/ascii.h"
#include "protocols/x509/asn1.h"

namespace pqcpp::x509 {
namespace {

namespace chrono = std::chrono;

constexpr PKIX::Time kFirstTime = chrono::sys_days(chrono::year(0) / 1 / 1);
constexpr PKIX::Time kEndOfTime = chrono::sys_days(chrono::year(10000) / 1 / 1);

/// In a pattern, 0 is any digit.
bool hasPattern(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(
      text, pattern, [](char c, char wanted) { return isDigit(c) ? wanted == '0' : c == wanted; });
}

/// From the digits YYYYMMDDhhmmss.
std::optional<PKIX::Time> timeOf(std::string_view digits) {
  const auto pair = [&](std::size_t at) { return numberIn(digits.substr(at, 2)).value(); };
  const chrono::year_month_day date(chrono::year(static_cast<int>(100 * pair(0) + pair(2))),
                                    chrono::month(pair(4)), chrono::day(pair(6)));
  if (!date.ok() || pair(8) > 23 || pair(10) > 59 || pair(12) > 59) return std::nullopt;
  return chrono::sys_days(date) + chrono::seconds(3600 * pair(8) + 60 * pair(10) + pair(12));
}

std::string digitsIn(std::string text) {
  std::erase_if(text, [](char c) { return !isDigit(c); });
  return text;
}

/// From "z" or "+01:00".
std::optional<chrono::minutes> offsetOf(std::string_view zone) {
  if (zone == "z") return chrono::minutes(0);
  if (!hasPattern(zone, "+00:00") && !hasPattern(zone, "-00:00")) return std::nullopt;
  const auto clock = timeOf("19700101" + digitsIn(std::string(zone)) + "00");
  if (!clock) return std::nullopt;
  return chrono::floor<chrono::minutes>(clock->time_since_epoch()) * (zone[0] == '-' ? -1 : 1);
}

std::optional<PKIX::Time> typedTime(std::string text) {
  constexpr std::string_view kLocal = "0000-00-00t00:00:00";
  if (hasPattern(text, "0000-00-00")) text += "t00:00:00z";
  std::ranges::replace(text, ' ', 't');
  const std::string local = text.substr(0, kLocal.size());
  if (!hasPattern(local, kLocal)) return std::nullopt;
  text.erase(0, kLocal.size());
  if (text.starts_with('.')) text.erase(0, text.find_first_not_of("0123456789", 1));
  const auto time = timeOf(digitsIn(local));
  const auto offset = offsetOf(text);
  if (!time || !offset) return std::nullopt;
  return *time - *offset;
}

}  // namespace

PKIX::Time readTime(der::Reader& reader, const char* what) {
  const bool isShort = reader.nextIs(der::kUtcTime);
  std::string text(asText(reader.read(isShort ? der::kUtcTime : der::kGeneralizedTime, what)));
  if (isShort) text.insert(0, text < "5" ? "20" : "19");
  const auto time = hasPattern(text, "00000000000000Z") ? timeOf(text) : std::nullopt;
  if (!time) encoding::fail(std::string(what) + " is not a time in UTC with whole seconds");
  return time.value_or(PKIX::Time());
}

Blob encodeTime(PKIX::Time time) {
  if (time < kFirstTime || time >= kEndOfTime)
    throw CryptoPP::InvalidArgument("a time must lie in the years 0 to 9999");
  const std::string text = digitsIn(PKIX::FormatTime(time)) + 'Z';
  const bool isShort = text >= "1950" && text < "2050";
  return encode(isShort ? der::kUtcTime : der::kGeneralizedTime,
                {asBytes(text).subspan(isShort ? 2 : 0)});
}

}  // namespace pqcpp::x509

namespace CryptoPP::PQC::PKIX {

Time Now() { return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()); }

Time ParseTime(std::string_view text) {
  namespace x509 = pqcpp::x509;
  if (const auto time = x509::typedTime(x509::lowerCase(x509::trimmed(text)))) return *time;
  throw InvalidArgument(pqcpp::quoted(text) +
                        " is not a date such as 2027-01-31, or a time with its zone such as "
                        "2027-01-31T12:00:00Z");
}

std::string FormatTime(Time time) {
  namespace chrono = std::chrono;
  if (time < pqcpp::x509::kFirstTime) return "a time before the year 0";
  if (time >= pqcpp::x509::kEndOfTime) return "a time after the year 9999";
  const auto midnight = chrono::floor<chrono::days>(time);
  const chrono::year_month_day date(midnight);
  const chrono::hh_mm_ss clock(time - midnight);
  const auto pair = [](std::int64_t number) { return std::to_string(100 + number).substr(1); };
  return pair(int{date.year()} / 100) + pair(int{date.year()} % 100) + '-' +
         pair(unsigned{date.month()}) + '-' + pair(unsigned{date.day()}) + 'T' +
         pair(clock.hours().count()) + ':' + pair(clock.minutes().count()) + ':' +
         pair(clock.seconds().count()) + 'Z';
}

}  // namespace CryptoPP::PQC::PKIX
