export declare class TestRequest {}
export declare class HttpTestingController { expectOne(...args: any[]): TestRequest; match(...args: any[]): TestRequest[] }
