exports.upload = async function upload(store, file, failures) {
  try {
    await store.put(file.name, file.bytes);
  } catch (error) {
    await failures.record(file.name, error.message);
  }
};
