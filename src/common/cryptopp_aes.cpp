// Crypto++'s CTR_Mode branches on the counter, which a DRBG keeps secret, and in 8.7 on ARMv7 it
// encrypts in place to zeros. So the counters are laid out here, and Crypto++ encrypts the blocks.
#include "common/cryptopp_aes.h"

#include <cryptopp/aes.h>
#include <cryptopp/misc.h>

#include <algorithm>

#include "common/wipe.h"

namespace pqcpp::aes {
namespace {

using CryptoPP::BIG_ENDIAN_ORDER;
using CryptoPP::word64;

/// Writes `counter` and its successors over whole blocks.
void count(MutableBytes blocks, Counter& counter) {
  Counter next = counter;
  for (std::size_t i = 0; i < blocks.size(); i += kBlockBytes) {
    CryptoPP::PutWord<word64>(false, BIG_ENDIAN_ORDER, &blocks[i], next.high);
    CryptoPP::PutWord<word64>(false, BIG_ENDIAN_ORDER, &blocks[i + 8], next.low);
    next.increment();
  }
  counter = next;
}

}  // namespace

Counter Counter::from(Bytes block) {
  return {CryptoPP::GetWord<word64>(false, BIG_ENDIAN_ORDER, block.data()),
          CryptoPP::GetWord<word64>(false, BIG_ENDIAN_ORDER, &block[8])};
}

struct Aes256::Cipher {
  CryptoPP::AES::Encryption aes;
};

Aes256::Aes256(Bytes key) : cipher_(std::make_unique_for_overwrite<Cipher>()) { setKey(key); }
Aes256::~Aes256() = default;

void Aes256::setKey(Bytes key) { cipher_->aes.SetKey(key.data(), key.size()); }

void Aes256::keystream(MutableBytes out, Counter& counter) {
  alignas(kBlockBytes) Wiped<ByteArray<32 * kBlockBytes>> counters;
  while (out.size() >= kBlockBytes) {
    const MutableBytes blocks =
        take(out, std::min(out.size() & ~(kBlockBytes - 1), counters.size()));
    count(MutableBytes(counters).first(blocks.size()), counter);
    cipher_->aes.AdvancedProcessBlocks(counters.data(), nullptr, blocks.data(), blocks.size(),
                                       CryptoPP::BlockTransformation::BT_AllowParallel);
  }
  if (out.empty()) return;
  count(MutableBytes(counters).first(kBlockBytes), counter);
  cipher_->aes.ProcessBlock(counters.data(), &counters[kBlockBytes]);
  append(out, Bytes(counters).subspan(kBlockBytes, out.size()));
}

}  // namespace pqcpp::aes
