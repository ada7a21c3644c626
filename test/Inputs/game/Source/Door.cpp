void Close(UObject* Lock) {
  delete Lock;
}
