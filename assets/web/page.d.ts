type Delivery = "file" | "fileOfMore" | "paste" | "stored" | "copied" | "notCopied" | "rescue" | "note" | "error";
type Receiver = (kind: Delivery, name: string, bytes: Uint8Array) => void;

/** What a page tells the service worker: that it runs, with the text that names its files, or that it could not start. */
type PageReport = { html?: string; hasFailed?: boolean };

declare var page: {
  showProgress(share: number): void;
  /** Covers the app with a message. Any later message is ignored. */
  fail(message: string): void;
  /** Reports that the app has stopped for good, and can no longer save. */
  crash(): void;
  failToDownload(): void;
  hasFailed(): boolean;
  reducesMotion(): boolean;
  address(): string;
  fragment(): string;
  connect(receiver: Receiver): void;
  reveal(): void;
  /** Tells screen readers what the canvas shows, and the page whether a text box has the keys. */
  describe(description: string, isTyping: boolean, isPlaying: boolean): void;
  /** Gives screen readers the messages that the canvas shows. */
  announce(messages: string): void;
  chooseFile(): void;
  download(name: string, bytes: Uint8Array): void;
  /** Shows `report` once the picture has been encoded and downloaded. */
  downloadPicture(name: string, width: number, height: number, pixels: Uint8Array, link: string | undefined, report: string): void;
  toggleFullScreen(): void;
  copy(text: string): void;
  findStored(): Promise<void>;
};

declare var address: {
  /** The receiver hears of each entry of the history that the user goes to. */
  connect(receiver: (opening: number | undefined, autosave: string | undefined, fragment: string) => void): void;
  /** Names the world that is open, and the autosave of the work on it. */
  follow(opening: number, autosave: string | undefined): void;
};

declare var stored: {
  read(name: string): string | undefined;
  /** Stores the text, and returns whether the browser allowed that. */
  write(name: string, text: string): boolean;
  remove(name: string): void;
  /** Returns every stored name, one to a line. */
  names(): string;
  /** Shows other tabs that this one writes under the name, and no longer under the one before. */
  claim(name: string): void;
  unclaimedNames(): Promise<string[]>;
  lastAutosave(): string | undefined;
};

declare var textSheet: {
  /** The receiver gets what was typed, or nothing if the user cancelled. */
  connect(receiver: (text: string | undefined) => void): void;
  /** Reports that a field in the canvas was clicked. The sheet opens only if the click was a tap. */
  offerKeyboard(name: string, text: string): void;
  offerCopy(text: string, report: (isCopied: boolean) => void): void;
};

declare var embed: {
  isOn(): boolean;
  isInSight(): boolean;
  connect(receiver: (order: "play" | "step" | "wake") => void): void;
  showPlaying(isPlaying: boolean): void;
};

declare var pictures: {
  /** Converts a GIF or a JPEG to a PNG, and returns any other file unchanged. */
  asPngIfPicture(file: Blob): Promise<Blob>;
};

declare var workers: {
  prepare(script: string, module: WebAssembly.Module): void;
  /** `receive` gets the first snapshot, and then each batch of events. */
  startSession(fragment: string, receive: (bytes: Uint8Array) => void): void;
  /** Copies as much of a received message as fits in `target`, from `offset` on, and returns how many bytes that was. */
  read(message: Uint8Array, offset: number, target: Uint8Array): number;
  send(request: Uint8Array): void;
  encodePng(picture: Picture): Promise<Uint8Array>;
};
