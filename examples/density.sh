#!/bin/sh
# The density that Life ends with, against the one that it starts from. Over a wide range it is about
# 0.0287, whatever the start (Bagnoli, Rechtman and Ruffo, "Some facts of life", 1991).
petri sweep --size 256x256 --fill 0.025:0.9:0.025 --seeds 12 -g 20000 \
  --plot density.svg --csv >density.csv
