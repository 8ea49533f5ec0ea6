// HAETAE's rANS decoder. An input is an alphabet's number, a count of symbols, and a stream.
#include <algorithm>
#include <array>
#include <optional>

#include "kpqc/haetae/codes.h"
#include "test/fuzz/target.h"

namespace pqcpp::fuzz {
namespace {

namespace rans = haetae::rans;
using Symbols = std::vector<std::int32_t>;

constexpr std::array kAlphabets{&haetae::kCodes2.z.alphabet, &haetae::kCodes2.hint.alphabet,
                                &haetae::kCodes3.z.alphabet, &haetae::kCodes3.hint.alphabet,
                                &haetae::kCodes5.z.alphabet, &haetae::kCodes5.hint.alphabet};

Buffer encoded(const rans::Alphabet& alphabet, const Symbols& symbols) {
  Buffer room(rans::kStateBytes + 2 * symbols.size());
  rans::Encoder encoder(alphabet, room);
  for (std::size_t i = symbols.size(); i-- > 0;)
    require(encoder.putBefore(symbols[i]),
            "each symbol is in the alphabet, and takes two bytes at most");
  const Bytes stream = encoder.finish();
  return {stream.begin(), stream.end()};
}

/// The symbols, and whether the stream is complete after them.
std::pair<Symbols, bool> decoded(const rans::Alphabet& alphabet, const Buffer& stream,
                                 std::size_t count) {
  auto decoder = rans::Decoder::open(alphabet, stream);
  if (!decoder) return {Symbols(count), false};
  Symbols symbols(count);
  for (std::int32_t& symbol : symbols) symbol = decoder->next();
  return {symbols, decoder->isComplete()};
}

std::vector<Buffer> seeds() {
  std::vector<Buffer> inputs;
  const Symbols symbols{6, 0, 12, 1, 7, 5, 6};
  for (std::size_t i = 0; i < kAlphabets.size(); ++i) {
    Buffer input{static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(symbols.size())};
    std::ranges::copy(encoded(*kAlphabets[i], symbols), std::back_inserter(input));
    inputs.push_back(input);
  }
  return inputs;
}

void streams(const Buffer& input) {
  if (input.size() < 2) return;
  const rans::Alphabet& alphabet = *kAlphabets[input[0] % kAlphabets.size()];
  const Buffer stream(input.begin() + 2, input.end());
  const auto [symbols, isComplete] = decoded(alphabet, stream, input[1]);
  const Buffer canonical = encoded(alphabet, symbols);
  require(isComplete == (stream == canonical), "only the encoder's own stream is accepted");
  require(decoded(alphabet, canonical, symbols.size()) == std::pair(symbols, true),
          "the encoder's stream gives its symbols back");
}

[[maybe_unused]] const bool kAdded = add("haetae_rans", {seeds, streams});

}  // namespace
}  // namespace pqcpp::fuzz
