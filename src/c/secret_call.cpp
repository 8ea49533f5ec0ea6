#include "c/secret_call.h"

#include "common/base/wipe.h"

namespace pqcpp::c {

Status CallersRandom::fill(MutableBytes out) {
  if (env_.random != nullptr && env_.random(env_.random_state, out.data(), out.size()) == 0)
    return kOk;
  return {Outcome::kNoRandomness, ""};
}

pqcpp_status checkBuffers(const pqcpp_env& env, std::initializer_list<Output> outputs,
                          std::initializer_list<Input> inputs) {
  for (const Input& input : inputs) PQCPP_C_TRY(checkBuffer(env, input.data, input.size));
  for (const Output& output : outputs) {
    PQCPP_C_TRY(checkBuffer(env, output.data, output.size));
    const Bytes written(output.data, output.size);
    for (const Output* earlier = outputs.begin(); earlier != &output; ++earlier) {
      if (overlap(written, {earlier->data, earlier->size})) return PQCPP_OVERLAP;
    }
    for (const Input& input : inputs) {
      if (overlap(written, {input.data, input.size})) return PQCPP_OVERLAP;
    }
  }
  return PQCPP_OK;
}

pqcpp_status runIn(pqcpp_env& env, MutableBytes block, Frames frames,
                   std::initializer_list<Output> outputs, CoreOperation operation) {
  Arena work(block);
  const Status status = operation.runWithSecrets(work, frames);
  if (!status.ok()) {
    for (const Output& output : outputs) wipe(output.data, output.size);
  }
  return report(env, status);
}

pqcpp_status run(pqcpp_env& env, std::size_t arenaBytes, Frames frames,
                 std::initializer_list<Output> outputs, std::initializer_list<Input> inputs,
                 CoreOperation operation) {
  MutableBytes block;
  PQCPP_C_TRY(claimWorkspace(env, block, arenaBytes));
  PQCPP_C_TRY(checkBuffers(env, outputs, inputs));
  return runIn(env, block, frames, outputs, operation);
}

}  // namespace pqcpp::c
