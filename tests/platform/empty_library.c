// A library that loads but has none of NVRTC's functions.
int flamewright_nothing;
