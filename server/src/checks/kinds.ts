import { JSON_KINDS, MARKDOWN_KINDS } from '../model/source';

export const RULE_LIKE = ['rule', 'context'] as const;
export const READABLE = [...MARKDOWN_KINDS, ...JSON_KINDS] as const;
