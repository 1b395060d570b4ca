"""Prints the processor time that Pillow takes to encode a folder's pictures from RGBA pixels in memory."""

import io
import sys
import time
from pathlib import Path

from PIL import Image

images = [Image.open(path).convert("RGBA") for path in Path(sys.argv[1]).iterdir()]
start = time.process_time()
for image in images:
    image.save(io.BytesIO(), "PNG")
print(time.process_time() - start)
