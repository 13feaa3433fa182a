// Found on the include path, from another include.
const uint WIDTH = 64;
