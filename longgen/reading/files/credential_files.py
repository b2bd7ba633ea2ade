"""Recognises key and credential files by their names."""

import re

_SETTINGS = r"(?:ya?ml|json|toml|ini|cfg|conf|properties|xml)"
_DATA = rf"(?:{_SETTINGS}|jsonl|txt|[ct]sv|xlsx)"
_CREDENTIAL_FILE = re.compile(
    rf"""(?ix)(?:^|/)(?:
        id_(?:rsa|dsa|ecdsa|ed25519)[^/]* | ssh_host_\w+_key
        | [^/]*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|keytab|kdbx|ovpn|env|tfvars|tfstate|kubeconfig|htpasswd)
        | [^/]*\.env\.(?:local|dev\w*|prod\w*|stag\w*|test|bak|old) | [^/]*\.tfstate\.backup
        | [._]?(?:netrc|pgpass|htpasswd|npmrc|pypirc|git-credentials|kubeconfig|credentials|secrets|passwords)
        | (?:[^/]*[._ -])?(?:credentials|passwords|api[_ -]?keys|access[_ -]?keys)(?:\.\w+)?\.{_DATA}
        | (?:[^/]*[._-])?secrets?(?:\.\w+)?\.{_SETTINGS}
        | (?:secrets?|password|passwd|creds|vault|pgpass)\.{_DATA}
        | (?:client_secret|service[_-]?account)[^/]*\.json
    )(?:\.(?:gz|zst|bz2|xz))?$"""
)


def is_credential_file(path: str) -> bool:
    """Return whether a name says that its file holds keys or passwords. `secrets.py` and `Trade secrets.txt` do not."""
    return bool(_CREDENTIAL_FILE.search(path))
