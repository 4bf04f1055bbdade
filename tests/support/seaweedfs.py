"""A real S3 server."""

import json
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.support.needs import program
from tests.support.processes import free_port, running, wait_until

KEY, SECRET = "test-key", "test-secret-7f3a"


@dataclass
class S3Server:
    endpoint: str
    bucket: str = "sumsift"

    @property
    def environment(self):
        return {
            "AWS_ENDPOINT_URL": self.endpoint,
            "AWS_ACCESS_KEY_ID": KEY,
            "AWS_SECRET_ACCESS_KEY": SECRET,
            "AWS_REGION": "us-east-1",
            "AWS_DEFAULT_REGION": "us-east-1",
        }

    def client(self):
        return boto3.client(
            "s3",
            "us-east-1",
            endpoint_url=self.endpoint,
            aws_access_key_id=KEY,
            aws_secret_access_key=SECRET,
            config=Config(retries={"total_max_attempts": 1}),
        )

    def takes_writes(self):
        client = self.client()
        try:
            if not client.list_buckets()["Buckets"]:
                client.create_bucket(Bucket=self.bucket)
            return client.put_object(Bucket=self.bucket, Key="ready", Body=bytes(4096))
        except (BotoCoreError, ClientError):
            return False


@contextmanager
def seaweedfs(folder):
    weed = program("weed", "needs SeaweedFS: install micromamba, then ops/install-test-tools.sh")
    identity = {
        "name": "tests",
        "credentials": [{"accessKey": KEY, "secretKey": SECRET}],
        "actions": ["Admin", "Read", "Write", "List"],
    }
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    # Each of its four services also listens 10,000 higher, for gRPC.
    port = free_port([service + grpc for service in range(4) for grpc in (0, 10_000)])
    ports = dict(zip(("s3", "master", "volume", "filer"), range(port, port + 4), strict=True))
    command = [
        *(weed, "server", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
        *("-master.telemetry=false", "-master.volumeSizeLimitMB=256", "-volume.max=100"),
        *("-s3", "-s3.port.iceberg=0", f"-s3.config={folder / 's3.json'}"),
        *(f"-{service}.port={number}" for service, number in ports.items()),
    ]
    server = S3Server(f"http://127.0.0.1:{port}")
    try:
        with running(command, folder / "log", cwd=folder):
            wait_until(server.takes_writes, f"SeaweedFS (see {folder / 'log'})")
            yield server
    finally:
        for number in ports.values():
            for socket in Path("/tmp").glob(f"seaweedfs-*-{number}.sock"):
                socket.unlink()
