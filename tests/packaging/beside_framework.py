"""Checks falcon_sign in one process with the Falcon web framework, which has the name falcon."""

import importlib
import importlib.util
import pickle
import pkgutil

import falcon_sign

import falcon as framework
from falcon import testing


class Notary:
    def __init__(self, key):
        self.key = key

    def on_post(self, request, response):
        response.data = self.key.sign(request.bounded_stream.read())


def main():
    # An absolute import anywhere in the package would reach the framework, and fail.
    if importlib.util.find_spec("pandas"):
        for module in pkgutil.walk_packages(falcon_sign.__path__, "falcon_sign."):
            importlib.import_module(module.name)

    key = falcon_sign.PrivateKey.generate()
    app = framework.App()
    app.add_route("/sign", Notary(key))
    signature = testing.simulate_post(app, "/sign", body=b"message").content
    pickle.loads(pickle.dumps(key.public_key())).verify(signature, b"message")
    print(f"falcon_sign works beside the web framework {framework.__version__}")


if __name__ == "__main__":
    main()
