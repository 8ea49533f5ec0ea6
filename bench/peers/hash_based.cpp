// cisco/hash-sigs and XMSS/xmss-reference, each as a shared library. Both generate keys on one
// thread, and build only the top tree. Neither is timed at signing.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "bench/peers/peers.h"
#include "bench/stateful.h"

namespace pqcpp::bench {
namespace {

using Out = std::uint8_t*;
using In = const std::uint8_t*;
using Length = unsigned long long;

/// The big-endian word at that place of the public key: a count or a type code.
std::uint32_t wordOf(const Case& keys, std::size_t place) {
  std::uint32_t word = 0;
  for (std::size_t i = 0; i < 4; ++i) word = word << 8 | keys.publicKey.at(4 * place + i);
  return word;
}

Operations hashSigs(const SharedLibrary& library, const Case& keys) {
  using Code = std::uint_fast32_t;
  using Draw = bool(void*, std::size_t);
  const auto generate =
      library.get<bool(Draw*, unsigned, const Code*, const Code*, void*, Out, Out, std::size_t, Out,
                       std::size_t, void*)>("hss_generate_private_key");
  const auto verify =
      library.get<bool(In, In, std::size_t, In, std::size_t, void*)>("hss_validate_signature");
  const auto options = std::make_shared<std::array<std::max_align_t, 8>>();
  library.get<void(void*)>("hss_init_extra_info")(options->data());
  library.get<void(void*, int)>("hss_extra_info_set_threads")(options->data(), 1);
  const Code lms = wordOf(keys, 1);
  const Code lmOts = wordOf(keys, 2);
  return {.generate =
              [=](Case& c) {
                Draw* const draw = [](void* out, std::size_t size) {
                  drawRandom(static_cast<Out>(out), size);
                  return true;
                };
                std::array<std::uint8_t, 128> privateKey{};
                drawSeeds(c);
                seedRandom(c.seed);
                generate(draw, 1, &lms, &lmOts, nullptr, privateKey.data(), c.publicKey.data(),
                         c.publicKey.size(), nullptr, 0, options->data());
              },
          .send = {},
          .receive =
              [=](Case& c) {
                c.accepted = verify(c.publicKey.data(), c.message.data(), c.message.size(),
                                    c.output.data(), c.outputLength, options->data());
              }};
}

/// Its verification takes the signature and the message in one piece, so it includes that copy.
Operations xmssReference(const SharedLibrary& library, const std::string& prefix,
                         const Case& keys) {
  const auto generate = library.get<int(Out, Out, std::uint32_t)>(prefix + "_keypair");
  const auto open = library.get<int(Out, Length*, In, Length, In)>(prefix + "_sign_open");
  const std::uint32_t code = wordOf(keys, 0);
  const auto room = std::make_shared<std::array<Buffer, 2>>();
  room->fill(Buffer(keys.output.size() + (1 << 16)));
  return {.generate =
              [=](Case& c) {
                drawSeeds(c);
                seedRandom(c.seed);
                generate(c.publicKey.data(), room->front().data(), code);
              },
          .send = {},
          .receive =
              [=](Case& c) {
                auto& [whole, opened] = *room;
                std::ranges::copy(c.message, std::ranges::copy(c.output, whole.begin()).out);
                Length length = 0;
                c.accepted = open(opened.data(), &length, whole.data(),
                                  c.outputLength + c.message.size(), c.publicKey.data()) == 0;
              }};
}

}  // namespace

bool addHashBased(std::vector<Contender>& all, const SharedLibrary& library) {
  const bool isHashSigs = library.has("hss_validate_signature");
  if (!isHashSigs && !library.has("xmss_sign_open")) return false;
  for (const StatefulSet& set : kStatefulSets) {
    const std::string_view scheme = set.scheme;
    if ((scheme == "HSS") != isHashSigs) continue;
    const auto prepare = [=](const Case& keys) {
      return isHashSigs ? hashSigs(library, keys)
                        : xmssReference(library, scheme == "XMSS" ? "xmss" : "xmssmt", keys);
    };
    all.push_back({.scheme = set.name,
                   .name = isHashSigs ? "hash-sigs" : "xmss-reference",
                   .prepare = prepare,
                   .steps = {Step::kGenerate, Step::kReceive}});
  }
  return true;
}

}  // namespace pqcpp::bench
