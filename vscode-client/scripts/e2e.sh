#!/usr/bin/env bash
# Installs what the editor tests need, packages the extension, and runs them in code-server.
set -euo pipefail
cd "$(dirname "$0")/.."
. ../scripts/common.sh
ensure_environment .venv dev
ensure_conda code-server code-server
ensure_debian "${CHROMIUM:-chromium}" chromium fonts-dejavu-core
ensure_debian zsh zsh
PYTHON="$ROOT/.venv/bin/python" npm run --silent package
export CHROMIUM="${CHROMIUM:-$(command -v chromium)}"
run() { node --test --test-reporter=spec "$1"; }
# A real editor can lose a key or a click. A file's tests share one editor, so the whole file gets one more try.
for file in ${1:-test/*.test.mjs}; do
  run "$file" || { echo "$file failed; trying it once more" && run "$file"; }
done
