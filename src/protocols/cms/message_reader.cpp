#include "protocols/cms/message_reader.h"

#include <cryptopp/asn.h>

#include "encoding/der.h"
#include "encoding/error.h"

namespace pqcpp::cms {

void MessageReader::put(Bytes input) {
  while (start_.size() < 2 && !input.empty()) {
    start_.push_back(take(input, 1).front());
    if (start_.size() < 2) continue;
    // A SEQUENCE's tag is the character 0, but no message is short enough for ASCII to follow it.
    if (start_[0] != der::kSequence || start_[1] < 0x80)
      pem_.emplace([this](Bytes bytes) { splitter_.put(bytes); });
    passOn(start_);
  }
  passOn(input);
}

void MessageReader::passOn(Bytes input) { pem_ ? pem_->put(input) : splitter_.put(input); }

void MessageReader::finish() {
  if (start_.empty()) encoding::fail("this is not a CMS message: it is empty");
  if (pem_) pem_->finish();
  splitter_.finish();
}

void decoding(const std::function<void()>& step) {
  try {
    step();
  } catch (const encoding::Error& error) {
    throw CryptoPP::BERDecodeErr(std::string("CMS: ") + error.what());
  }
}

}  // namespace pqcpp::cms
