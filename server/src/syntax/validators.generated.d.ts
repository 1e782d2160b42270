// `scripts/generate.mjs` compiles the module that this describes, so that Ajv's compiler never ships.
import type { ErrorObject } from 'ajv';
import type { SchemaName } from '../formats/schemas';

export const validators: Record<SchemaName, ((value: unknown) => boolean) & { errors?: ErrorObject[] | null }>;
