// The unpacker, as a module that the boot script imports only when it has something to unpack.
export { XzReadableStream } from "xz-decompress";
