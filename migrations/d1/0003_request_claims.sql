CREATE TABLE `request_claims` (
	`key` text PRIMARY KEY NOT NULL,
	`organization_id` text,
	`project_id` text,
	`reply` text,
	`expires_at` integer NOT NULL,
	FOREIGN KEY (`organization_id`) REFERENCES `organizations`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `request_claims_by_expiry` ON `request_claims` (`expires_at`);