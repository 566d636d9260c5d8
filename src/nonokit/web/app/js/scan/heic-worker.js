// A worker that decodes one HEIC picture, for the browsers that cannot.

import { moduleOf } from "./downloads.js";

onmessage = async ({ data: { bytes, mostPixels } }) => {
  try {
    const library = await (await moduleOf("libheif-bundle.mjs")).default();
    const [image] = new library.HeifDecoder().decode(new Uint8Array(bytes));
    if (!image) return postMessage({});
    const width = image.get_width();
    const height = image.get_height();
    if (width * height > mostPixels) return postMessage({ picture: { width, height } });
    image.display(new ImageData(width, height), async (/** @type {ImageData?} */ pixels) =>
      postMessage({ picture: pixels && (await createImageBitmap(pixels)) }),
    );
  } catch (error) {
    postMessage({ error });
  }
};
