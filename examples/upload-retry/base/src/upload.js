exports.upload = async function upload(store, file) {
  await store.put(file.name, file.bytes);
};
