type Receiver = (kind: "file" | "link" | "paste" | "error", name: string, bytes: Uint8Array) => void;

declare var page: {
  showProgress(share: number): void;
  /** Covers the app with a message. Only the first one counts. */
  fail(message: string): void;
  failToDownload(): void;
  hasFailed(): boolean;
  address(): string;
  fragment(): string;
  connect(receiver: Receiver): void;
  reveal(): void;
  /** Tells screen readers what the canvas shows, and the page whether a text box has the keys. */
  describe(description: string, isTyping: boolean): void;
  chooseFile(): void;
  download(name: string, bytes: Uint8Array): void;
  copy(text: string): void;
  readStored(name: string): string | undefined;
  writeStored(name: string, text: string): boolean;
};

declare var textSheet: {
  /** The receiver gets what was typed, or nothing if the user cancelled. */
  connect(receiver: (text: string | undefined) => void): void;
  /** A field in the canvas has been touched. The sheet opens only if a tap did it. */
  offerKeyboard(text: string): void;
  offerCopy(text: string): void;
};
