#!/usr/bin/env bash
# Builds the demo for the browser into web/dist. Serve that folder with any static server.
# Needs the wasm32-unknown-unknown target, and wasm-bindgen-cli at the version in Cargo.lock.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --locked --release --target wasm32-unknown-unknown --example demo
wasm-bindgen --target web --no-typescript --out-dir web/dist \
  "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/release/examples/demo.wasm"
cp web/index.html web/dist/
