"""These fail, where the library's tests would be skipped, if there is not even PoCL."""

import json
import os
from unittest import mock

from server import ServerCase
from support import Case

SOUP = ["--size", "200x90", "--seed", 1, "-g", 21]


class Gpu(Case):
    def test_every_device_gives_the_cpus_cells(self):
        devices = json.loads(self.succeeds("info", "--json"))["gpus"]
        self.assertTrue(devices)
        for index, device in enumerate(devices):
            self.assertIn(f"{index}  {device['api']}: {device['name']}", self.succeeds("info"))
            self.assertEqual(self.succeeds("run", *SOUP, "--engine=gpu", "--device", index, "-o-"),
                             self.succeeds("run", *SOUP, "-o-"))

    def test_refusals(self):
        self.fails(1, "bounded grid", "run", "acorn", "--engine=gpu")
        self.fails(1, "wrap plainly", "run", "-r", "Life:K20*,20", "--engine=gpu")
        self.fails(1, "dense, reference", "run", "-r", "Life:K20*,20", "--engine=tiles")
        self.fails(1, "no device 99", "run", *SOUP, "--engine=gpu", "--device=99")

    def test_with_no_driver_the_rest_works(self):
        with mock.patch.dict(os.environ, OCL_ICD_VENDORS=str(self.folder), CUDA_VISIBLE_DEVICES=""):
            self.fails(1, "no GPU was found", "run", *SOUP, "--engine=gpu")
            self.assertIn("GPUs      none", self.succeeds("info"))
            self.assertEqual(self.report(*SOUP)["engine"], "dense")


class NativeEngine(ServerCase):
    def test_serves_bounded_grids_and_refuses_the_rest(self):
        self.start("--native", "--engine", "gpu")
        client = self.connect()
        refusal = client.ask("open", start={"size": "infinite"})["problem"]["message"]
        self.assertIn("bounded grid", refusal)
        client.ask("load", start={"pattern": "pulsar", "size": "64x64"})
        client.ask("advance", generations="1")
        self.assertEqual(client.population(), 56)
