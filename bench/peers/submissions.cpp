// Submitters' own code behind NIST's interface, a shared library for each parameter set.
#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>

#include "bench/peers/peers.h"
#include "bench/subjects.h"

// The program exports this to them.
extern "C" int randombytes(std::uint8_t* out, std::size_t size) {
  pqcpp::bench::drawRandom(out, size);
  return 0;
}

namespace pqcpp::bench {
namespace {

using Out = std::uint8_t*;
using In = const std::uint8_t*;
using Length = unsigned long long;

/// Another version of a scheme may have other sizes. This gives it room for twice ours.
Operation generateWith(int (*keypair)(Out, Out), const Subject& subject, bool isOtherVersion) {
  return [=, &subject](Case& c) {
    if (isOtherVersion) {
      c.publicKey.resize(2 * subject.publicKeyBytes);
      c.privateKey.resize(2 * subject.privateKeyBytes);
      c.output.resize(2 * subject.outputBytes);
    }
    seedRandom(c.seed);
    keypair(c.publicKey.data(), c.privateKey.data());
  };
}

Operations kem(const SharedLibrary& library, const Subject& subject, bool isOtherVersion) {
  const auto enc = library.get<int(Out, Out, In)>("crypto_kem_enc");
  const auto dec = library.get<int(Out, In, In)>("crypto_kem_dec");
  return {generateWith(library.get<int(Out, Out)>("crypto_kem_keypair"), subject, isOtherVersion),
          [=](Case& c) {
            seedRandom(c.seed);
            enc(c.output.data(), c.secret.data(), c.publicKey.data());
          },
          [=](Case& c) { dec(c.secret.data(), c.output.data(), c.privateKey.data()); }};
}

/// NIST's interface has the message beside the signature, on the side that the scheme chooses. A
/// first signature shows which. Its time includes a copy to or from that form.
Operations signature(const SharedLibrary& library, const Subject& subject, bool isOtherVersion) {
  const auto sign = library.get<int(Out, Length*, In, Length, In)>("crypto_sign");
  const auto open = library.get<int(Out, Length*, In, Length, In)>("crypto_sign_open");
  const Operation generate =
      generateWith(library.get<int(Out, Out)>("crypto_sign_keypair"), subject, isOtherVersion);
  const auto room = std::make_shared<std::array<Buffer, 2>>();
  room->fill(Buffer(2 * subject.outputBytes + 1024));
  const auto attach = [=](const Case& c) {
    Length length = 0;
    seedRandom(c.seed);
    sign(room->front().data(), &length, c.message.data(), c.message.size(), c.privateKey.data());
    return static_cast<std::size_t>(length);
  };
  Case probe = subject.blankCase();
  probe.message.assign(32, 0xA5);
  generate(probe);
  attach(probe);
  const bool isMessageFirst =
      std::equal(probe.message.begin(), probe.message.end(), room->front().begin());
  return {generate,
          [=](Case& c) {
            c.outputLength = attach(c) - c.message.size();
            std::copy_n(&room->front()[isMessageFirst ? c.message.size() : 0], c.outputLength,
                        c.output.begin());
          },
          [=](Case& c) {
            auto& [whole, opened] = *room;
            std::ranges::copy(c.message, &whole[isMessageFirst ? 0 : c.outputLength]);
            std::copy_n(c.output.begin(), c.outputLength,
                        &whole[isMessageFirst ? c.message.size() : 0]);
            Length length = 0;
            c.accepted = open(opened.data(), &length, whole.data(),
                              c.outputLength + c.message.size(), c.publicKey.data()) == 0;
          }};
}

}  // namespace

void addSubmissions(std::vector<Contender>& all, const std::string& folder) {
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() != ".so") continue;
    const std::filesystem::path stem = file.path().stem();
    const auto subject = std::ranges::find(subjects(), stem.stem().string(), &Subject::name);
    if (subject == subjects().end() || !stem.has_extension())
      throw UsageError(file.path().string() +
                       " is not named SCHEME.LABEL.so for a scheme of this build");
    const std::string label = stem.extension().string().substr(1);
    const bool isOtherVersion = label.ends_with("-old");
    const SharedLibrary library(std::filesystem::absolute(file.path()).string());
    const auto prepare = [=](const Case&) {
      return (subject->isKem() ? kem : signature)(library, *subject, isOtherVersion);
    };
    all.push_back({subject->name, "submission-" + label, prepare,
                   isOtherVersion ? Agreement::kOtherScheme : Agreement::kExact});
  }
}

}  // namespace pqcpp::bench
