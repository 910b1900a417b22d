import { config } from 'zod';

// The page's content policy forbids the code that zod would generate, and a command ends before generating it pays off.
// This must run before any schema is made.
config({ jitless: true });
