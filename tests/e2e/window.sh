#!/usr/bin/env bash
# Drives the real demo under Xvfb with xdotool, and checks what the app received.
set -euo pipefail
cd "$(dirname "$0")/../.."

if [ "${1:-}" != --inside ]; then
  cargo build --locked --example demo
  exec env -u WAYLAND_DISPLAY xvfb-run --auto-servernum --server-args='-screen 0 1600x900x24' "$BASH" tests/e2e/window.sh --inside
fi

log=$(mktemp)
"${CARGO_TARGET_DIR:-target}/debug/examples/demo" --report >"$log" &
demo=$!
trap 'kill "$demo"; rm -f "$log"' EXIT
checks=0

# Waits for a line that matches the pattern.
await() {
  for _ in $(seq 300); do
    grep -qE "$1" "$log" && return
    sleep 0.1
  done
  tail -n 40 "$log"
  echo "the demo never printed: $1"
  exit 1
}

# Waits for these lines, and checks that they came in this order.
expect() {
  local previous=0 line number
  for line in "$@"; do
    await "^$line\$"
    number=$(grep -nE "^$line\$" "$log" | tail -n 1 | cut -d: -f1)
    [ "$number" -gt "$previous" ] || { echo "out of order: $line"; exit 1; }
    previous=$number
  done
  checks=$((checks + 1))
}

place() {
  await "^at $1 = " >&2
  sleep 0.3
  grep "^at $1 = " "$log" | tail -n 1 | sed 's/.* = //'
}

click() {
  read -r x y <<<"$(place "$1")"
  xdotool mousemove "$x" "$y" sleep 0.2 click 1 sleep 0.2
}

drag() {
  read -r x0 y0 <<<"$(place "$1")"
  read -r x1 y1 <<<"$(place "$2")"
  xdotool mousemove "$x0" "$y0" sleep 0.2 mousedown 1
  for step in 1 2 3 4 5 6 7 8; do
    xdotool sleep 0.05 mousemove $((x0 + (x1 - x0) * step / 8)) $((y0 + (y1 - y0) * step / 8))
  done
  xdotool sleep 0.5 mouseup 1
}

await '^at inner box'
xdotool search --sync --name 'egui_pointer demo' windowfocus --sync

click 'inner box'
expect 'mouse: Down inner box' 'mouse: Click inner box' 'mouse: Up inner box'

drag 'Fix bug' 'done'
expect 'mouse: DragStart Fix bug' 'mouse: DragEnter done' 'mouse: DragDrop done' 'mouse: DragEnd Fix bug dropped' 'mouse: DragLeave done'
expect 'done = Fix bug'

drag 'Ship it' inbox
expect 'mouse: DragEnd Ship it missed'

click 'second window'
await '^at outbox'
xdotool search --sync --name 'egui_pointer demo' windowfocus --sync
drag 'Write docs' outbox
expect 'mouse: DragEnd Write docs dropped'
expect 'sent = Write docs'

click Board
await '^at first card'
for _ in $(seq 40); do
  grep -q '^focus = first card' "$log" && break
  xdotool key Tab sleep 0.3
done
for key in space Down Right space; do
  xdotool key "$key" sleep 0.4
done
expect 'keyboard: DragStart first card' 'keyboard: DragEnd first card dropped'
expect 'board = \[\[2, 3, 4, 5\], \[6, 1, 7\], \[8\]\]'

echo "window: $checks passed, 0 failed"
