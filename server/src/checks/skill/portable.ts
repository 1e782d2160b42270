import type { Check } from '../check';
import { CONTENT_CHECKS } from './portable/content';
import { unreadFolder } from './portable/folders';
import { manualOnly, modelOnly } from './portable/invocation';

export const PORTABILITY_CHECKS: readonly Check[] = [...CONTENT_CHECKS, manualOnly, modelOnly, unreadFolder];
