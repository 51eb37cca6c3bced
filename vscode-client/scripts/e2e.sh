#!/usr/bin/env bash
# Installs what the editor tests need, packages the extension, and runs them in code-server.
set -euo pipefail
cd "$(dirname "$0")/.."
. ../scripts/common.sh
ensure_environment .venv dev
ensure_conda code-server code-server
if [ -z "${CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
  $([ "$(id -u)" = 0 ] || echo sudo) sh -c 'apt-get update -qq && apt-get install -qy --no-install-recommends chromium fonts-dejavu-core' >/dev/null
fi
PYTHON="$ROOT/.venv/bin/python" npm run --silent package
CHROMIUM="${CHROMIUM:-$(command -v chromium)}" node --test --test-concurrency=1 --test-reporter=spec ${1:-test/*.test.mjs}
