// What the CLI tells about itself without a turn of the model.
export const AGY = 'agy';

/** Before `since`, the CLI sends the same text to the model as a prompt. */
export const AGY_LISTINGS = {
  skills: { prompt: '/skills', since: '1.1.11' },
  hooks: { prompt: '/hooks', since: '1.1.12' },
} as const;
export type AgyListing = keyof typeof AGY_LISTINGS;

export const agyArguments = (listing: AgyListing, folder: string): string[] => [
  '--add-dir',
  folder,
  '-p',
  AGY_LISTINGS[listing].prompt,
  '--output-format',
  'json',
];
