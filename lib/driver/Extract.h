//===- Extract.h - The first stage: from files to records -------*- C++ -*-===//

#ifndef UEGC_DRIVER_EXTRACT_H
#define UEGC_DRIVER_EXTRACT_H

#include "frontend/Hooks.h"
#include "summary/Record.h"

namespace clang::uegc {

/// The record of a file that needs no parse; null for the others.
std::unique_ptr<Record> readDirectly(const SourceFile &File,
                                     const Project &Sources);

struct Extraction;

struct ExtractOptions {
  unsigned Jobs = 1;
  std::string CacheFolder; ///< Empty for no cache.
  /// Which of the analyzed files to extract; all if it is not set.
  std::function<bool(const SourceFile &)> Wanted;
  /// Of another view of the same files. Its records are shared where they hold.
  const Extraction *Other = nullptr;
  /// Told, after each parse but the first, how many files have their record.
  std::function<void(size_t Done, size_t Total)> Progress;
};

struct Extraction {
  /// One for each file, in the project's order. A failure is a record too.
  std::vector<std::shared_ptr<Record>> Records;
  /// Those of engine-free parses, by the digests of their plans.
  DenseMap<uint64_t, std::shared_ptr<Record>> ByPlan;
  size_t FromCache = 0;
  /// Why records could not be cached; empty if they could.
  std::string CacheProblem;

  std::vector<const Record *> all() const;
};

Extraction extract(const Project &Sources, const ExtractOptions &Options);

} // namespace clang::uegc

#endif
