#!/usr/bin/env bash
# Turns the action's inputs into a command line. No input is ever read as shell code.
set -uo pipefail

program=${INPUT_PROGRAM:-$RUNNER_TEMP/uegc-program/bin/uegc}
arguments=(check "--cache-dir=$RUNNER_TEMP/uegc-cache")

add_option() { [[ -z $2 ]] || arguments+=("$1=$2"); }
add_lines() {
  local line
  while IFS= read -r line; do
    [[ -z $line ]] || arguments+=("$line")
  done <<<"$1"
}

add_option --since "${INPUT_SINCE:-}"
add_option --baseline "${INPUT_BASELINE:-}"
add_option --checks "${INPUT_CHECKS:-}"
# A shard has no format.
[[ ${INPUT_ARGUMENTS:-} == *--shard* ]] || add_option --format "${INPUT_FORMAT:-}"
add_option -o "${INPUT_OUTPUT:-}"
add_lines "${INPUT_ARGUMENTS:-}"
arguments+=(--)
add_lines "${INPUT_PATHS:-.}"

"$program" "${arguments[@]}"
status=$?
printf 'status=%s\nprogram=%s\n' "$status" "$program" >>"$GITHUB_OUTPUT"
exit "$status"
