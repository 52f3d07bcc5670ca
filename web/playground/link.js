// A program in the fragment of a link, which a browser sends to no server.

/** @import { Program } from "./protocol.js" */

/** In bytes. A short link could otherwise unpack to gigabytes. */
const LONGEST_TEXT = 4 << 20;

/** @param {Program} program */
export async function linkTo({ name, language, features = [], text }) {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const digits = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const code = digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.href.split("#")[0]}#${new URLSearchParams({ name, language, features: features.join(" "), code })}`;
}

/** Null if it has none. It throws if the link is damaged. @param {string} fragment @returns {Promise<Program | null>} */
export async function programIn(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const code = fields.get("code");
  if (code === null) return null;
  const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (digit) =>
    digit.charCodeAt(0),
  );
  let size = 0;
  const bounded = new TransformStream({
    transform(part, next) {
      if ((size += part.length) > LONGEST_TEXT) throw new RangeError("the text is too long");
      next.enqueue(part);
    },
  });
  const unpacked = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate-raw"))
    .pipeThrough(bounded);
  return {
    name: fields.get("name") ?? "program",
    language: fields.get("language") ?? "",
    features: fields.get("features")?.split(" ").filter(Boolean),
    text: await new Response(unpacked).text(),
  };
}
