"""An OAuth2 server: codes with PKCE, device codes, and refresh tokens that work once."""

import base64
import hashlib
import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.servers.loopback import HOST

CLIENT = "test-client"


class TokenServer:
    def __init__(self):
        self.reset()
        self._http = ThreadingHTTPServer((HOST, 0), _Handler)
        self._http.tokens = self
        self.url = f"http://{HOST}:{self._http.server_port}"
        self.settings = {
            "client_id": CLIENT,
            "scope": "mail",
            **{f"{name}_url": f"{self.url}/{name}" for name in ("token", "authorize", "device")},
        }

    def reset(self, user="bot"):
        self.user = user  # Who logs in.
        self.lifetime = 3600
        self.consents = True
        self.valid, self.refreshable = set(), set()
        self.refreshes = 0
        self._codes, self._polls = {}, 0

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def authorize(self, form):
        code = secrets.token_hex(8)
        self._codes[code] = form["code_challenge"], form["redirect_uri"]
        answer = {"code": code} if self.consents else {"error": "access_denied"}
        return f"{form['redirect_uri']}?{urlencode(answer | {'state': form['state']})}"

    def device(self, form):
        self._polls = 0
        return {"device_code": "d", "user_code": "WXYZ", "verification_uri": self.url, "interval": 0}

    def info(self, form):
        return {"email": self.user} if form["access_token"] in self.valid else {"error": "invalid_token"}

    def token(self, form):
        if form.get("client_id") != CLIENT:
            return {"error": "invalid_client"}
        if form["grant_type"] == "refresh_token":
            good = form["refresh_token"] in self.refreshable
            self.refreshable.discard(form["refresh_token"])
            self.refreshes += good
        elif form["grant_type"] == "authorization_code":
            digest = hashlib.sha256(form["code_verifier"].encode()).digest()
            challenge = base64.urlsafe_b64encode(digest).decode().rstrip("=")
            good = self._codes.pop(form["code"], None) == (challenge, form["redirect_uri"])
        else:
            self._polls += 1
            if self._polls == 1 or not self.consents:
                return {"error": "authorization_pending" if self._polls == 1 else "access_denied"}
            good = form["device_code"] == "d"
        if not good:
            return {"error": "invalid_grant"}
        access, refresh = f"access-{secrets.token_hex(8)}", f"refresh-{secrets.token_hex(8)}"
        self.valid.add(access)
        self.refreshable.add(refresh)
        return {"access_token": access, "refresh_token": refresh, "expires_in": self.lifetime}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(urlsplit(self.path).query)

    def do_POST(self):
        self._answer(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def _answer(self, query):
        name = urlsplit(self.path).path.strip("/")
        if name not in ("token", "authorize", "device", "info"):
            return self.send_error(404)
        answer = getattr(self.server.tokens, name)(dict(parse_qsl(query)))
        body = json.dumps(answer).encode()
        self.send_response(302 if name == "authorize" else 400 if "error" in answer else 200)
        if name == "authorize":
            self.send_header("Location", answer)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return self.wfile.write(body)

    def log_message(self, *_):
        pass
