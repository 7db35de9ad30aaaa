/** The compiled module, and the address of the script that binds it. */
type Program = { script: string; module: WebAssembly.Module };

type Picture = { width: number; height: number; pixels: Uint8Array<ArrayBuffer>; link: string | undefined };
type Task = { fragment: string } | { picture: Picture };

type Service = {
  open(fragment: string): void;
  push(request: Uint8Array): void;
  /** Runs the session for one time slice, and returns whether work remains. */
  turn(): boolean;
  encode(width: number, height: number, pixels: Uint8Array, link: string | undefined): void;
};

declare var isWorker: true | undefined;

declare var worker: {
  connect(open: Service["open"], push: Service["push"], turn: Service["turn"], encode: Service["encode"]): void;
  answer(bytes: Uint8Array): void;
  log(message: string): void;
};
