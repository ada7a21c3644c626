"""Settings of the test suite; `tools/dev test` gives the two parameters."""

import os
import shutil

import lit.formats
from lit.TestingConfig import SubstituteCaptures

config = globals()["config"]
params = globals()["lit_config"].params
build = os.path.abspath(params.get("build", "build"))
llvm = params.get("llvm", "/usr/lib/llvm-22/bin")

config.name = "uegc"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(build, "test")
config.environment["PATH"] = os.pathsep.join([os.path.join(build, "bin"), llvm, os.environ["PATH"]])
config.environment["UEGC_CACHE_DIR"] = os.path.join(build, "test", "cache")
config.environment["FILECHECK_OPTS"] = "--dump-input-context=3"
if shutil.which("chromium"):
    config.available_features.add("chromium")

# Fixtures must not find the repository's own .clang-tidy above them.
os.makedirs(config.test_exec_root, exist_ok=True)
with open(os.path.join(config.test_exec_root, ".clang-tidy"), "w") as settings:
    settings.write("InheritParentConfig: false\n")

# A later substitution is applied to the text that an earlier one gives.
config.substitutions += [
    # The findings of the named checks are exactly those of the CHECK lines.
    (
        r"%check (uegc-advice-\S+)",
        SubstituteCaptures(
            r"%split; uegc check --no-cache --format=concise '--checks=-*,\1'"
            r" | FileCheck %s --implicit-check-not=warning:"
        ),
    ),
    (
        r"%check (\S+)",
        SubstituteCaptures(
            r"%split; %exits 1 uegc check --no-cache --format=concise '--checks=-*,\1'"
            r" | FileCheck %s --implicit-check-not=warning:"
        ),
    ),
    (
        r"%clean (\S+)",
        SubstituteCaptures(r"%split; uegc check --no-cache '--checks=-*,\1' | count 0"),
    ),
    # Writes the test's files into a fresh folder, and goes there.
    ("%split", "rm -rf %t && split-file --leading-lines %s %t && cd %t"),
    ("%exits", os.path.join(config.test_source_root, "Inputs", "exits")),
    ("%browse", os.path.join(config.test_source_root, "Inputs", "browse")),
    ("%build", build),
    ("%root", os.path.dirname(config.test_source_root)),
]
