export const path = '/labels';
