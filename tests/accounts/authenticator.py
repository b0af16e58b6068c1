"""A device that makes and uses one passkey, as a browser would post it."""

import json
import os
import re
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from fido2.cose import ES256
from fido2.utils import websafe_encode
from fido2.webauthn import (
    AttestationObject,
    AttestedCredentialData,
    AuthenticatorData,
    CollectedClientData,
)

FLAG = AuthenticatorData.FLAG


def options_in(page):
    return json.loads(re.search(r'id="config"[^>]*>(.*?)</script>', page.text)[1])["publicKey"]


class Device:
    def __init__(self):
        self.key, self.id = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.flags, self.origin = FLAG.UP | FLAG.UV, "http://localhost"

    def make(self, page):
        options = options_in(page)
        self.handle = options["user"]["id"]
        key = ES256.from_cryptography_key(self.key.public_key())
        data = self._data(FLAG.AT, AttestedCredentialData.create(bytes(16), self.id, key))
        return self._credential(
            clientDataJSON=self._client_data("create", options),
            attestationObject=AttestationObject.create("none", data, {}),
        )

    def answer(self, options):
        data, client_data = self._data(), self._client_data("get", options)
        signature = self.key.sign(data + client_data.hash, ec.ECDSA(SHA256()))
        return self._credential(
            clientDataJSON=client_data, authenticatorData=data, signature=signature
        )

    def sign_up(self, client, name="Marian", **fields):
        form = {"username": name, **fields}
        credential = self.make(client.post("/accounts/signup/passkey/", form))
        return client.post("/accounts/signup/passkey/", {**form, "credential": credential})

    def sign_in(self, client, **fields):
        path = "/accounts/login/passkey/"
        asked = client.get(path, headers={"Accept": "application/json"}).json()
        self.last_answer = self.answer(asked["request_options"]["publicKey"])
        return client.post(path, {"credential": self.last_answer, **fields}, follow=True)

    def add(self, client):
        credential = self.make(client.get("/accounts/passkeys/add/"))
        return client.post("/accounts/passkeys/add/", {"credential": credential})

    def _data(self, flags=0, credential=b""):
        return AuthenticatorData.create(
            sha256(b"localhost").digest(), self.flags | flags, 0, credential
        )

    def _client_data(self, action, options):
        return CollectedClientData.create(f"webauthn.{action}", options["challenge"], self.origin)

    def _credential(self, **parts):
        response = {name: websafe_encode(part) for name, part in parts.items()}
        name = websafe_encode(self.id)
        response["userHandle"] = self.handle
        return json.dumps({"id": name, "rawId": name, "type": "public-key", "response": response})
