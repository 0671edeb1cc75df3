#!/usr/bin/env bash
# Runs the timeline example on good files, a bad one, and the largest that may be opened.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo build --locked --example timeline
timeline=${CARGO_TARGET_DIR:-target}/debug/examples/timeline
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

for version in 1 2; do
  file=tests/data/recording-v$version.jsonl
  "$timeline" "$file" --print >"$folder/listing"
  [ "$(wc -l <"$folder/listing")" = "$(grep -cE '^\{"(event|note)"' "$file")" ]
  grep -q 'DragEnd .*: dropped on' "$folder/listing"
done

if "$timeline" Cargo.toml --print 2>"$folder/error"; then exit 1; fi
grep -q 'Cargo.toml: line 1: this is not an egui_pointer recording' "$folder/error"

# The window must still be open when it is stopped.
status=0
xvfb-run -a timeout 3 "$timeline" tests/data/recording-v2.jsonl || status=$?
[ "$status" = 124 ]

# The shortest events take the most memory for their size.
event='{"event":{"frame":1,"time":0,"pointer":"mouse","kind":"Up","target":0,"pos":[0,0],"rect":[0,0,0,0]}}'
count=$(((256 * 1024 * 1024 - 200) / (${#event} + 1)))
{
  echo '{"format":"egui_pointer recording","version":1}'
  echo '{"target":{"name":"card","site":""}}'
  awk -v count="$count" -v event="$event" 'BEGIN { while (count--) print event }'
  echo "{\"end\":{\"lines\":$((count + 1))}}"
} >"$folder/large.jsonl"
(ulimit -v 800000 && "$timeline" "$folder/large.jsonl" --print | sed -n '1{p;q}') | grep -q 'mouse: Up card'

echo 'timeline: 5 passed, 0 failed'
