//===- Record.cpp - All that is kept of one file's parse ------------------===//

#include "summary/Record.h"
#include "summary/Bytes.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

namespace clang::uegc {

/// It goes before the fields.
constexpr size_t ChecksumSize = 8;

std::string bytesOf(const Body &One) { return toBytes(One); }

void Record::renameFiles(function_ref<StringRef(StringRef)> Rename) {
  auto Move = [&](Location &Loc) { Loc.File = Rename(Loc.File); };
  forEachField<Location>(*this, Move);
}

std::string Record::serialize() const {
  std::string Bytes = std::string(ChecksumSize, '\0') + toBytes(*this);
  llvm::support::endian::write64le(
      Bytes.data(), llvm::xxh3_64bits(StringRef(Bytes).substr(ChecksumSize)));
  return Bytes;
}

std::unique_ptr<Record> Record::deserialize(StringRef Bytes) {
  StringRef Fields = Bytes.substr(ChecksumSize);
  if (Fields.empty() || llvm::support::endian::read64le(Bytes.data()) !=
                            llvm::xxh3_64bits(Fields))
    return nullptr;
  auto Result = std::make_unique<Record>();
  if (!fromBytes(Fields, *Result, &Result->Arena))
    return nullptr;
  for (Body &B : Result->Bodies) {
    B.Lacks.set();
    for (const Op &One : B.Ops)
      B.Lacks.reset(One.What.index());
  }
  return Result;
}

std::unique_ptr<Record> Record::failed(StringRef File, const Twine &Why) {
  auto Result = std::make_unique<Record>();
  Result->File = Result->save(File);
  Result->Failure = Result->save(Why);
  return Result;
}

} // namespace clang::uegc
