type Delivery = "file" | "link" | "paste" | "stored" | "copied" | "notCopied" | "rescue" | "error";
type Receiver = (kind: Delivery, name: string, bytes: Uint8Array) => void;

declare var page: {
  showProgress(share: number): void;
  /** Covers the app with a message. Only the first one counts. */
  fail(message: string): void;
  /** The app has stopped for good, and can no longer save. */
  crash(): void;
  failToDownload(): void;
  hasFailed(): boolean;
  reducesMotion(): boolean;
  address(): string;
  fragment(): string;
  connect(receiver: Receiver): void;
  reveal(): void;
  /** Tells screen readers what the canvas shows, and the page whether a text box has the keys. */
  describe(description: string, isTyping: boolean): void;
  /** Gives screen readers the messages that the canvas shows. */
  announce(messages: string): void;
  chooseFile(): void;
  download(name: string, bytes: Uint8Array): void;
  copy(text: string): void;
  findStored(): Promise<void>;
};

declare var stored: {
  read(name: string): string | undefined;
  /** Returns whether the browser took it. */
  write(name: string, text: string): boolean;
  remove(name: string): void;
  /** Shows other tabs that this one writes under the name. */
  claim(name: string): void;
  unclaimedNames(): Promise<string[]>;
  lastAutosave(): string | undefined;
};

declare var textSheet: {
  /** The receiver gets what was typed, or nothing if the user cancelled. */
  connect(receiver: (text: string | undefined) => void): void;
  /** A field in the canvas has been touched. The sheet opens only if a tap did it. */
  offerKeyboard(text: string): void;
  offerCopy(text: string, report: (isCopied: boolean) => void): void;
};
