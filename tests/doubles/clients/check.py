#!/usr/bin/env python3
"""Have the official OpenAI and Anthropic clients use a gateway. Prints each check, and fails if one does.

The clients come from `hack/tools clients`, so set PYTHONPATH to .tools/clients. The model servers behind the gateway
are taken to be those of tests/doubles, whose answers say what they were asked, unless --real is given.
"""
import argparse
import re
import sys
import traceback
from collections.abc import Iterator

import anthropic_checks
import openai_checks
from common import Check, Options


def parse_options() -> Options:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base_url", help="the gateway's address, without /v1")
    parser.add_argument("key")
    parser.add_argument("--real", action="store_true", help="expect only what a tiny real model can do")
    parser.add_argument("--model", default="chat", help="the model to name beside auto (default: chat)")
    parser.add_argument("--vision-model", help="the model to name for images (default: --model)")
    parser.add_argument("--embedding-model", help="the model for embeddings (default: --model)")
    parser.add_argument("--forbidden-model", help="a model that the key may not use; adds the checks for 403")
    parser.add_argument("--restricted-key", help="the key for those checks (default: key)")
    parser.add_argument("--limited-key", help="a key that may ask --model under 20 times; adds the checks for 429")
    parser.add_argument("--only", default="", metavar="REGEXP", help="run only the checks with such a name")
    parser.add_argument("--skip", metavar="REGEXP", help="leave out the checks with such a name")
    options = parser.parse_args(namespace=Options())
    options.base_url = options.base_url.rstrip("/")
    options.vision_model = options.vision_model or options.model
    options.embedding_model = options.embedding_model or options.model
    options.restricted_key = options.restricted_key or options.key
    return options


def chosen_checks(options: Options) -> Iterator[Check]:
    for checks in (openai_checks.OpenAIChecks(options), anthropic_checks.AnthropicChecks(options)):
        for name, run in checks.all():
            if re.search(options.only, name) and not (options.skip and re.search(options.skip, name)):
                yield name, run


def main() -> int:
    checks, failures = list(chosen_checks(parse_options())), 0
    for name, run in checks:
        try:
            run()
            print("ok  ", name, flush=True)
        except Exception:
            failures += 1
            print("FAIL", name, "\n" + traceback.format_exc(limit=3), flush=True)
    print(f"{len(checks) - failures} of {len(checks)} checks passed")
    return 1 if failures or not checks else 0


if __name__ == "__main__":
    sys.exit(main())
