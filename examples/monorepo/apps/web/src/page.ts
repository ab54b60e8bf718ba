export const title = 'Parcelpost';
