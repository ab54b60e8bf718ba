/** A problem that the user can mend. Front ends print its message, with no stack trace. */
export class UserError extends Error {
  override name = 'UserError';
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
