// Runs before each test file. jest.config.js in this folder says which servers its project may not see.

for (const name of globalThis.UNSET) delete process.env[name];
