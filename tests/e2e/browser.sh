#!/usr/bin/env bash
# Builds the web demo and drives it in headless Chromium with real touch events.
# Needs what web/build.sh does, and Node.js, and `chromium` on PATH or in CHROMIUM.
set -euo pipefail
cd "$(dirname "$0")"

bash ../../web/build.sh
npm ci --no-audit --no-fund
CHROMIUM=${CHROMIUM:-$(command -v chromium)} node browser.mjs
