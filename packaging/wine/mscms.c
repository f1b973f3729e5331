/* What Qt calls to read a screen's colour profile. Here there is none. */
__declspec(dllexport) void *OpenColorProfileW(void) { return 0; }
__declspec(dllexport) void *WcsCreateIccProfile(void) { return 0; }
__declspec(dllexport) int GetColorProfileFromHandle(void) { return 0; }
__declspec(dllexport) int CloseColorProfile(void) { return 0; }
